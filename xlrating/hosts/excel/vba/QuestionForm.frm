Option Explicit
' A window for what a message box cannot do: a list to pick from, a line to type, or a long text.
' addin.py places its controls. Each function returns False for Cancel.

Private accepted As Boolean

Public Function Pick(ByVal prompt As String, ByVal choices As Variant) As Variant
    Dim choice As Variant
    For Each choice In choices
        ChoiceList.AddItem choice
    Next choice
    ChoiceList.ListIndex = 0
    Pick = False
    If IsAccepted(prompt, ChoiceList) Then Pick = choices(ChoiceList.ListIndex)
End Function

Public Function AskText(ByVal prompt As String, ByVal suggestion As String) As Variant
    AnswerBox.Text = suggestion
    AskText = False
    If IsAccepted(prompt, AnswerBox) Then AskText = AnswerBox.Text
End Function

Public Sub Tell(ByVal message As String)
    CancelButton.Caption = "Close"
    OkButton.Visible = False
    CancelButton.Default = True
    PromptBox.Height = ChoiceList.Top + ChoiceList.Height - PromptBox.Top
    IsAccepted message, PromptBox
End Sub

Private Sub UserForm_Initialize()
    PromptBox.MultiLine = True
    PromptBox.ScrollBars = fmScrollBarsVertical
    PromptBox.Locked = True
    PromptBox.BackColor = vbButtonFace
    PromptBox.EnterFieldBehavior = fmEnterFieldBehaviorRecallSelection
    ChoiceList.Visible = False
    AnswerBox.Visible = False
    OkButton.Caption = "OK"
    OkButton.Default = True
    CancelButton.Caption = "Cancel"
    CancelButton.Cancel = True
End Sub

Private Function IsAccepted(ByVal prompt As String, ByVal focused As Object) As Boolean
    PromptBox.Text = Replace(prompt, vbLf, vbCrLf)
    ' Or a long text would open at its end.
    PromptBox.SelStart = 0
    focused.Visible = True
    focused.TabIndex = 0
    Me.Show
    IsAccepted = accepted
End Function

Private Sub OkButton_Click()
    accepted = True
    Me.Hide
End Sub

Private Sub ChoiceList_DblClick(ByVal Cancel As MSForms.ReturnBoolean)
    OkButton_Click
End Sub

Private Sub CancelButton_Click()
    Me.Hide
End Sub

' The window's own close button would destroy the form while a function above is still using it.
Private Sub UserForm_QueryClose(Cancel As Integer, CloseMode As Integer)
    If CloseMode <> vbFormControlMenu Then Exit Sub
    Cancel = True
    Me.Hide
End Sub
